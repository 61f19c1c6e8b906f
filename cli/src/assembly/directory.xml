<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>directory</id>
  <formats>
    <format>dir</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <componentDescriptors>
    <componentDescriptor>program.xml</componentDescriptor>
  </componentDescriptors>
</assembly>
