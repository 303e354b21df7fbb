<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="a4d5e1b30f2f">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="100.4" y="55.5" width="518.4" height="506.3" reading="7.62" id="42c7f1e86f704ce6b33699720dd2e84c"/>
</labels>
