/* Vergence from C: shows a picture and the user's controllers, and answers the triggers with a buzz.
 *
 *   cc hello.c $(pkg-config --cflags --libs vergence-c) -o hello
 *   ./hello [FRAMES]                       in a headset
 *   vergence run --runtime sim -- ./hello  without one
 */

#include <stdio.h>
#include <stdlib.h>

#include <vergence/vergence.h>

enum { side = 256 };

static vg_result check(vg_result result) {
    if (result >= 0) return result;
    fprintf(stderr, "%s\n", vg_error_message());
    exit(1);
}

/* A checkerboard, which gets warmer as a trigger is pulled. */
static void show_board(vg_overlay overlay, float warmth) {
    static unsigned char rgb[side][side][3];
    const vg_pixels pixels = {sizeof pixels, VG_PIXELS_RGB, rgb, {side, side}, 0};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const float light = (x / 32 + y / 32) % 2 ? 255.0F : 110.0F;
            rgb[y][x][0] = (unsigned char)(light * (0.2F + 0.8F * warmth));
            rgb[y][x][1] = (unsigned char)(light * 0.6F);
            rgb[y][x][2] = (unsigned char)(light * (1.0F - 0.8F * warmth));
        }
    }
    check(vg_overlay_show_pixels(overlay, &pixels, 0));
}

/* A renderer would draw each view here. This one copies in a sky, which is one pixel wide. */
static void draw(vg_frame frame) {
    static const unsigned char sky[4][3] = {{20, 30, 70}, {70, 100, 160}, {60, 70, 80}, {25, 28, 32}};
    const vg_pixels pixels = {sizeof pixels, VG_PIXELS_RGB, sky, {1, 4}, 0};
    vg_view view = {sizeof view};
    for (uint32_t index = 0; check(vg_frame_view(frame, index, &view)) == VG_OK; ++index)
        check(vg_frame_copy_pixels(frame, index, &pixels));
}

/* Gives how far the triggers are pulled. */
static float read_triggers(vg_session session, vg_frame frame) {
    float most = 0.0F;
    for (vg_role hand = VG_ROLE_LEFT_HAND; hand <= VG_ROLE_RIGHT_HAND; ++hand) {
        vg_controller controller = {sizeof controller};
        check(vg_frame_controller(frame, hand, &controller));
        if (controller.trigger > most) most = controller.trigger;
        if (!(controller.just_pressed & VG_BIT(VG_CONTROL_TRIGGER))) continue;
        printf("%s trigger\n", hand == VG_ROLE_LEFT_HAND ? "left" : "right");
        vg_session_vibrate(session, hand, 50000000, 0.7F, 0.0F); /* A bare hand has no motor. */
    }
    return most;
}

int main(int argc, char** argv) {
    const long last = argc > 1 ? strtol(argv[1], NULL, 10) : -1;
    vg_session_options options = {sizeof options};
    vg_overlay_options placing = {sizeof placing};
    vg_runtime_info info = {sizeof info};
    vg_session session = NULL;
    vg_overlay board = NULL;
    vg_frame frame = NULL;
    long frames = 0;
    float shown = -1.0F;

    /* With a renderer, this would be its own context or device, such as vg_opengl_current_context. */
    check(vg_vulkan_create_device(VG_RUNTIME_AUTOMATIC, NULL, &options.graphics));
    options.name = "Hello";
    options.draw_hands = 1;
    check(vg_session_open(&options, &session));
    check(vg_session_info(session, &info));
    printf("Hello from %s\n", info.name);

    check(vg_default_overlay_options(&placing));
    placing.width = 0.8F;
    check(vg_overlay_create(session, "board", &placing, &board));

    while (check(vg_next_frame(session, &frame)) == VG_OK) {
        const float warmth = read_triggers(session, frame);
        if (warmth != shown) show_board(board, warmth);
        shown = warmth;
        draw(frame);
        check(vg_frame_submit(frame));
        if (++frames == last) break;
    }

    printf("%ld frames\n", frames);
    check(vg_overlay_destroy(board));
    check(vg_session_close(session));
    check(vg_graphics_destroy(options.graphics));
    return 0;
}
