<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="d09da31acb41">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="248.0" y="269.2" width="284.3" height="45.6" angle="18.3" reading="00009680" id="43d85fe544d847d28b6cf925bedaf695"/>
</labels>
