<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="4cd96b7c0c56">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="212.1" y="337.2" width="282.2" height="46.5" angle="176.3" reading="05905992" id="a0d65269ff9648d1a3f951df720367c8"/>
</labels>
