<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="0d68adc6a059">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="192.6" y="255.4" width="290.1" height="47.9" angle="338.2" reading="07613452" id="8eedecd90c91473393517383401eaccc"/>
</labels>
