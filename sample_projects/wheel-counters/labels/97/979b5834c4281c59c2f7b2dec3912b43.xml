<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="a9ec1fe7f93e">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="270.1" y="254.2" width="262.4" height="45.3" angle="344.4" reading="00609822" id="6fc292ef385a45d88ecbd15b80634d3f"/>
</labels>
