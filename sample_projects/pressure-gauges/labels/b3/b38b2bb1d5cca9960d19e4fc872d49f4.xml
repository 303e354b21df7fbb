<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="414f8344c3c2">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="155.3" y="50.5" width="495.4" height="509.8" reading="2.27" id="f33e9efdf4fc4eb7a927ae4f17ded367"/>
</labels>
