<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.benchtrail.Benchtrail</id>
  <name>benchtrail</name>
  <summary>Find regressions in GPU compiler and kernel benchmarks</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      The dashboard imports the result files and results branches that a team already has, plots each
      model's latency, dispatches and size across commits, and finds the changes that are not noise.
      It runs triage meetings, writes comments for pull requests, and needs no server.
    </p>
  </description>
  <launchable type="desktop-id">org.benchtrail.Benchtrail.desktop</launchable>
  <provides>
    <binary>benchtrail-gui</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
