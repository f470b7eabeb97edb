find_package(nlohmann_json REQUIRED)

vergence_test(command_tests SOURCES hands_test.cpp info_test.cpp input_test.cpp outputs_test.cpp view_test.cpp
              LIBRARIES nlohmann_json::nlohmann_json test_command)

vergence_test(viewer_tests SOURCES exhibit_test.cpp gpu_objects.cpp viewer_test.cpp
              LIBRARIES nlohmann_json::nlohmann_json test_command vergence::ui viewer_app)
foreach(kind Buffer CommandPool DescriptorPool DescriptorSetLayout Fence Framebuffer Image ImageView PipelineLayout
             QueryPool RenderPass Sampler ShaderModule)
    target_link_options(viewer_tests PRIVATE LINKER:--wrap=vkCreate${kind},--wrap=vkDestroy${kind})
endforeach()
target_link_options(viewer_tests PRIVATE LINKER:--wrap=vkAllocateMemory,--wrap=vkFreeMemory,--wrap=dlsym
                                         LINKER:--wrap=vkCreateGraphicsPipelines,--wrap=vkDestroyPipeline)
