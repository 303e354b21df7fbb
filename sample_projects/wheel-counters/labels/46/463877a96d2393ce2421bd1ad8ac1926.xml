<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="7b305168cc31">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="203.5" y="250.0" width="299.9" height="48.1" angle="358.7" reading="00725411" id="1aabfe67442b495bb3d7b1e2a396a790"/>
</labels>
