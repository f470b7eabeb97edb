#include <glm/gtc/matrix_transform.hpp>

#include "scene.hpp"

int main() {
    GLFWwindow* window = open_window();
    if (!window) return 1;

    const glm::mat4 view = glm::lookAt(glm::vec3(2, 1.6F, 1), {0, 1, -4}, {0, 1, 0});
    while (!glfwWindowShouldClose(window)) {
        draw_scene(view, glm::perspective(1.0F, 1.6F, 0.1F, 100.0F), false);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
}
