target_sources(vergence.platform PRIVATE openvr_files_${system}.cpp)
