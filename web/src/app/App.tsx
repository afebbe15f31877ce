import "./app.css";
import { type ReactNode, Suspense, useEffect, useLayoutEffect } from "react";
import { go, useLink } from "../link/location";
import { ErrorBoundary } from "./ErrorBoundary";
import { Header } from "./Header";
import { NoticeList } from "./NoticeList";
import { notify } from "./notices";
import { PAGES } from "./pages";
import { useTheme } from "./theme";

export function App(): ReactNode {
  const wanted = useLink((link) => link.page);
  const known = PAGES.find(({ id }) => id === wanted);
  const page = known ?? PAGES[0];
  const theme = useTheme();

  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);

  useEffect(() => {
    document.title = `${page.title} · Modmul Lab`;
    if (known) return;
    if (wanted) notify(`There is no page "${wanted}". The default view is shown instead.`, "problem");
    go({ page: page.id, params: {} });
  }, [known, page, wanted]);

  return (
    <div className="app">
      <Header page={page} />
      <main>
        <h1 className="visually-hidden">{page.title}</h1>
        <ErrorBoundary key={page.id}>
          <Suspense fallback={<p className="placeholder">Loading…</p>}>
            <page.Component />
          </Suspense>
        </ErrorBoundary>
      </main>
      <NoticeList />
    </div>
  );
}
