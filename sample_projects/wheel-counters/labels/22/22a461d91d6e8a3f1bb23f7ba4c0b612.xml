<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="268eb2c9e44a">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="211.5" y="238.9" width="303.7" height="48.9" angle="341.3" reading="03746336" id="b215a90556684360b9f2727a0f3660d4"/>
</labels>
