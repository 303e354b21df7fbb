<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="7022d446c1d5">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="243.5" y="246.5" width="310.5" height="51.2" angle="349.8" reading="00046320" id="283b6b73b49f41f3b723d7b903bb4f9a"/>
</labels>
