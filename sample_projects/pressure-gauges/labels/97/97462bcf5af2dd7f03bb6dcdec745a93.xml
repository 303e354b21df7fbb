<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="d8f703fe57d4">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="135.5" y="79.9" width="504.6" height="506.1" reading="7.11" id="fb42427965964c18b16fb1a2c5f65afb"/>
</labels>
