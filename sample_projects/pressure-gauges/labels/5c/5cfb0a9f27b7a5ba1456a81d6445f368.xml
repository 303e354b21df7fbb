<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="f7935adf67ac">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="128.6" y="66.9" width="545.2" height="523.6" reading="1.48" id="fa5ea9349804470484dfcf13ef2f0340"/>
</labels>
