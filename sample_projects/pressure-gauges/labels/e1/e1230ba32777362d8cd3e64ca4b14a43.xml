<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="b5d84ee6f1e1">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="143.1" y="51.5" width="488.6" height="505.3" reading="6.31" id="05c9de8dd9a748d9b436e0cebe6e148f"/>
</labels>
