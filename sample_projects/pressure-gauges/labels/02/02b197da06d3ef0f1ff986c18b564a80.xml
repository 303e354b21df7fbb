<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="c5b511c7ba61">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="148.7" y="40.6" width="536.6" height="538.2" reading="7.09" id="e142918061b24227bd403b5cec8498df"/>
</labels>
