<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="3642c25fde23">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="243.7" y="325.3" width="234.1" height="41.2" angle="237.4" reading="69420047" id="143d5f7b25514b2e993ef2f0b98f8c36"/>
</labels>
