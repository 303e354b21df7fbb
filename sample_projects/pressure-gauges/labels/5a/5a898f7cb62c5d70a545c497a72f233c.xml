<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="9441a4390c28">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="191.2" y="74.6" width="509.0" height="499.7" reading="2.79" id="e7b9846c75a941c9a8e2ca4fcb00d528"/>
</labels>
