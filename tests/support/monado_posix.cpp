#include <memory>
#include <stdexcept>
#include <utility>

#include <X11/Xutil.h>

#include "support/monado.hpp"

namespace test::monado {

vergence::Pixels screenshot() {
    require();
    const std::unique_ptr<Display, decltype(&XCloseDisplay)> display(XOpenDisplay(nullptr), &XCloseDisplay);
    if (!display) throw std::runtime_error("cannot open Monado's display");
    vergence::Pixels picture{{2 * eye_size.width, eye_size.height}};
    XImage* image = XGetImage(display.get(), XDefaultRootWindow(display.get()), 0, 0, picture.size.width,
                              picture.size.height, AllPlanes, ZPixmap);
    if (image == nullptr) throw std::runtime_error("cannot read Monado's window");

    // At a depth of 24, a pixel is blue, green, red and an unused byte.
    picture.rgba.assign(image->data, image->data + std::size_t{4} * picture.size.width * picture.size.height);
    XDestroyImage(image);
    for (std::size_t i = 0; i < picture.rgba.size(); i += 4) {
        std::swap(picture.rgba[i], picture.rgba[i + 2]);
        picture.rgba[i + 3] = 255;
    }
    return picture;
}

}  // namespace test::monado
