<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="31110ff8964d">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="223.2" y="68.9" width="484.1" height="481.7" reading="0.38" id="5dce4edd896b433f8aee5558cc6fa6d7"/>
</labels>
