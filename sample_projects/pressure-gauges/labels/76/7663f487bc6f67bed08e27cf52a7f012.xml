<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="6358bccccb24">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="213.5" y="62.4" width="487.4" height="492.1" reading="1.55" id="93642292608c4fe1a2a60ab85c83c0f8"/>
</labels>
