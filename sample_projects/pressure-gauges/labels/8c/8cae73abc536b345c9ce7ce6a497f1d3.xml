<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="96e1b4d28b28">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="209.8" y="61.5" width="503.4" height="502.3" reading="1.04" id="6180b2db13d742af8a2d9e8174563c41"/>
</labels>
