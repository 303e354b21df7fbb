<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="c5aa48d07abe">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="196.8" y="90.2" width="497.5" height="494.9" reading="5.65" id="3edd1994ab09446489d29037271df987"/>
</labels>
