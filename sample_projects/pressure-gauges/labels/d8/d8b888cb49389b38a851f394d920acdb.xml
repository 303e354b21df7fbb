<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="8593768d5628">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="117.8" y="60.7" width="508.0" height="502.8" reading="7.65" id="50c6cf8343d24f6a91b44da218919863"/>
</labels>
