<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="f3b2ebfa0dc7">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="150.0" y="67.9" width="501.2" height="507.5" reading="2.23" id="caf40e7dce64401996c9746240f87689"/>
</labels>
