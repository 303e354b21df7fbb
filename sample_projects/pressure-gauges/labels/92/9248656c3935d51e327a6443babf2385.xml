<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="9351bce5880f">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="127.3" y="68.1" width="520.8" height="506.3" reading="6.49" id="e05196c0651740e9afdd1f7ef54d9110"/>
</labels>
