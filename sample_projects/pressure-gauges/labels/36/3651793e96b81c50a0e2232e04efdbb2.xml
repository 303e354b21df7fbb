<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="c3dc955a3d11">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="92.1" y="67.0" width="553.3" height="544.0" reading="4.38" id="d79a8229549c4debb9036a45e6c81302"/>
</labels>
