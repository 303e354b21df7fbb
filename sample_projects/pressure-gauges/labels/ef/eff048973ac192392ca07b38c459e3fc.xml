<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="210afbd3d064">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="124.2" y="62.3" width="516.6" height="520.6" reading="5.09" id="359e7ce4ba3a4a889ed0eec6f3e5e0b6"/>
</labels>
