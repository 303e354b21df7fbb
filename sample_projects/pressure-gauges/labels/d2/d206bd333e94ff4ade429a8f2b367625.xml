<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="8a890769f5da">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="197.6" y="102.5" width="501.3" height="479.8" reading="0.00" id="b631a44ecc8848a88cd29dabd8d3aab3"/>
</labels>
