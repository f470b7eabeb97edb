# `cpack` makes one Debian package of the command and the libraries, for the release that it is built on.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Vergence maintainers")
set(CPACK_PACKAGE_DESCRIPTION "A C++20 toolkit that leaves a program its own renderer and loop, and a glTF viewer.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "mesa-vulkan-drivers | vulkan-icd")

# What a program needs to build against it.
set(development libfmt-dev libglm-dev libexpected-dev libopenxr-dev libvulkan-dev libimgui-dev libglfw3-dev libgl-dev
                libx11-dev pkgconf)
list(JOIN development ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)

include(CPack)
