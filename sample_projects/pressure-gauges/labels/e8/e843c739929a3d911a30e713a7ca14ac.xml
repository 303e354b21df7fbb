<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="dc7883de830d">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="218.1" y="51.6" width="520.7" height="525.9" reading="2.32" id="1a048cc43c294c5b9f8aa0b8f13f5743"/>
</labels>
