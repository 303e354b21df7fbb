<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="3925f0942fe0">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="191.0" y="83.7" width="514.4" height="493.1" reading="6.64" id="82ea366e3fb84e08acede70bdecc23f8"/>
</labels>
