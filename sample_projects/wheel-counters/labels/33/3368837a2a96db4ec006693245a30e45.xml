<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="4d535b5c65ae">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="197.7" y="272.9" width="254.1" height="41.2" angle="7.5" reading="96859079" id="a4f766f52df948e9ac2c466b722dd0ee"/>
</labels>
