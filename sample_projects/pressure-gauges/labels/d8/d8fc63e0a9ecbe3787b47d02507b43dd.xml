<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="672c2a4b50bc">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="82.7" y="47.0" width="550.3" height="549.5" reading="6.96" id="b11a931586754064ac819bd1f4b765e1"/>
</labels>
