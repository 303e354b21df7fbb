<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="7441d4f4237a">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="231.6" y="265.7" width="315.1" height="52.1" angle="3.0" reading="25426512" id="5a41d528606b46d5a38223689a8cb868"/>
</labels>
