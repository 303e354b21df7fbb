<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="b4f7e2ad4065">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="112.5" y="58.7" width="504.1" height="520.0" reading="2.16" id="4e300268d8654d57aa948b6b8618587e"/>
</labels>
