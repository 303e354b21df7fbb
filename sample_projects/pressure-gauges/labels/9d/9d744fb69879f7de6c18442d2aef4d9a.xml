<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="5f45ca7cc592">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="156.9" y="61.3" width="513.3" height="510.9" reading="2.67" id="96fb22cc8e0e47a39a989bd3ef1834e8"/>
</labels>
