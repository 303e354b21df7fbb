<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="0279c85dddbf">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="345.7" y="264.4" width="247.0" height="37.9" angle="21.3" reading="65183128" id="687e0f1c046640a99c6ef9def0c1660d"/>
</labels>
