import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, firefox } from 'playwright-core';

const onPath = (name) =>
  (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name));
const find = (...names) => names.flatMap(onPath).find(existsSync);

const OFFLINE_CHROMIUM = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1';

/** Playwright's own profile already turns off updates, health reports and safe browsing. */
const OFFLINE_FIREFOX = {
  'network.dns.disabled': true,
  'network.proxy.type': 0,
  'network.trr.mode': 5,
  'network.captive-portal-service.enabled': false,
  'app.normandy.enabled': false,
  'browser.region.network.url': '',
  'dom.push.connection.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
  'toolkit.telemetry.server': '',
  'toolkit.telemetry.unified': false,
};

/** Each can reach only loopback. `path` is unset if it is not installed. */
export const BROWSERS = {
  chromium: {
    path: process.env.CHROMIUM ?? find('chromium', 'chromium-browser'),
    launch({ args = [] } = {}) {
      return chromium.launch({ executablePath: this.path, args: [OFFLINE_CHROMIUM, ...args] });
    },
  },
  firefox: {
    path: process.env.FIREFOX ?? find('firefox-esr', 'firefox'),
    launch({ isDark = false } = {}) {
      return firefox.launch({
        // This channel drives an ordinary Firefox, by WebDriver BiDi, and not Playwright's own build.
        // From 1.65, playwright-core sends it a command that Firefox 153 does not know.
        channel: 'moz-firefox',
        executablePath: this.path,
        firefoxUserPrefs: {
          ...OFFLINE_FIREFOX,
          // As in chromium, a scrollbar takes none of the page's width.
          'ui.useOverlayScrollbars': 1,
          'ui.systemUsesDarkTheme': Number(isDark),
        },
        // Without this, Firefox ignores `services.settings.server`.
        env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' },
      });
    },
  },
};
