<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="d4dd8f38f78f">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="142.2" y="76.9" width="503.2" height="493.8" reading="4.19" id="5ac02503081a450bb9d5473631d44567"/>
</labels>
