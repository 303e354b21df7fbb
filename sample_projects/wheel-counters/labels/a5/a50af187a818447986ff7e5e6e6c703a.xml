<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="27852c903aef">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="231.5" y="240.6" width="314.4" height="50.1" angle="358.5" reading="46079402" id="767d8206aff74402b227c1c16d8c560f"/>
</labels>
