<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="108d165cf532">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="258.5" y="243.5" width="308.9" height="49.8" angle="8.3" reading="26842145" id="87a28fb68ac34cd9b22a76ba564cf24d"/>
</labels>
