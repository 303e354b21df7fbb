<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="013fae35eb1e">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="159.8" y="106.4" width="492.5" height="481.5" reading="3.18" id="7b021994ff7e4c5695dae8a02adf7ebf"/>
</labels>
