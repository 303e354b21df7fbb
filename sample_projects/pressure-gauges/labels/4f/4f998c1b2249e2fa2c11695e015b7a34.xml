<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="886f25420460">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="222.9" y="42.0" width="525.8" height="547.9" reading="7.92" id="4a3d223a5c8c4dc0810eb35118238eac"/>
</labels>
