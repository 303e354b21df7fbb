<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="5288d4835c15">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="191.1" y="54.9" width="547.0" height="545.4" reading="0.00" id="a0980127e83c40f1a63e2ec5e7a9bc49"/>
</labels>
