<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="19f0d45f8708">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="160.5" y="68.1" width="489.3" height="491.6" reading="5.90" id="b23fd7aff94844e583de2bce531f8cd2"/>
</labels>
