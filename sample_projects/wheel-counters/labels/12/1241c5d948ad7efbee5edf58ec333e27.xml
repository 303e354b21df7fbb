<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="77a4d984aa30">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="253.3" y="315.5" width="287.7" height="45.6" angle="118.0" reading="00428761" id="bee65a38f958442d8cc4fc0760463a31"/>
</labels>
