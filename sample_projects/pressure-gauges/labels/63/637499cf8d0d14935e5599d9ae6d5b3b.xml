<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="1704171b39a8">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="78.9" y="41.4" width="532.4" height="542.1" reading="9.67" id="1669bb438ad04ff0aec5a44061ab0d07"/>
</labels>
