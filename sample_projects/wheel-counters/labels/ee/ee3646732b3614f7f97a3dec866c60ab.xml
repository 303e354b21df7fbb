<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="96798d8390f3">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="264.6" y="268.6" width="285.1" height="46.1" angle="16.9" reading="32450169" id="7751159cec7540879a16fb902f9d0b9e"/>
</labels>
