<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="57eb255cbc66">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="98.7" y="46.1" width="520.9" height="525.6" reading="4.81" id="5c476312082b454380d363207c1bc061"/>
</labels>
