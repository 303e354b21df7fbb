<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="db5c818b9841">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="313.3" y="262.5" width="278.8" height="47.7" angle="3.7" reading="08204138" id="9c63b9a07716486b9427d7b96a4ff238"/>
</labels>
