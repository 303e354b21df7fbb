<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="cf9b7f676bc6">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="112.1" y="46.1" width="541.2" height="552.4" reading="0.98" id="717640301d264a568a45dba329d3c6aa"/>
</labels>
