<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="525ec734d8ec">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="162.0" y="39.5" width="524.1" height="538.0" reading="5.37" id="175b97d3116c4789ad1538adbac4a999"/>
</labels>
