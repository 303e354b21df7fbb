<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="28702e99c7ae">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="332.9" y="269.0" width="262.3" height="45.0" angle="2.8" reading="03884839" id="143c4670796d416583ff8c3906211801"/>
</labels>
