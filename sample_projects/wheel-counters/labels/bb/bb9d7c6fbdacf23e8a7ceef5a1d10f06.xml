<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="96ca85bfbac3">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="251.4" y="275.5" width="257.9" height="41.7" angle="344.6" reading="00352353" id="0f3c182cba3d483f9cc82b5017fa3af4"/>
</labels>
