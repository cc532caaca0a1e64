# Ночная смена бюро находок и тот, кто собирает в городе старые долги.

Spectrum:
  harm: {name: Раны}
  fear: {name: Страх}
  sway: {name: Влияние}
  bonds: {name: Скованность}
  edge: {name: Преимущество}

Theme:
  bureau:
    name: Бюро находок
    kind: team
    motto: Всё потерянное должно вернуться.
    tags:
      ledger: {name: книга потерянных вещей}
      van: {name: казённый фургон}
      paperwork: {name: на всё нужна справка, kind: weakness}

Character:
  vera:
    name: Вера Сажина
    player: true
    help: {gleb: 1}
    themes:
      firebird:
        name: Перо Жар-птицы
        kind: mythos
        motto: Кто выдернул это перо?
        dynamite: [hit_with_all_youve_got]
        tags:
          flare: {name: слепящая вспышка}
          ember: {name: жар в ладонях}
          glow: {name: светится в темноте, kind: weakness}
      inspector:
        name: Пожарный инспектор
        kind: logos
        motto: Ни один пожар не случаен.
        tags:
          ashes: {name: читает пепелище}
          badge: {name: служебное удостоверение}
          cough: {name: прокопчённые лёгкие, kind: weakness}
      sister:
        name: Старшая сестра
        kind: logos
        motto: Младших я в это не втяну.
        tags:
          stern: {name: строгий голос}
          worry: {name: тревожится за всех, kind: weakness}
      bureau:
  gleb:
    name: Глеб Омутов
    player: true
    help: {nina: 1}
    themes:
      vodyanoy:
        name: Хозяин омута
        kind: mythos
        motto: Куда ушла подземная река?
        tags:
          current: {name: вода слушается}
          gills: {name: дышит под водой}
          dry: {name: сохнет вдали от реки, kind: weakness}
      drowned:
        name: Голоса утопленников
        kind: mythos
        motto: Чей голос зовёт меня по имени?
        dynamite: [investigate]
        tags:
          whispers: {name: шёпот из водостока}
          bargain: {name: мёртвые просят плату, kind: weakness}
      plumber:
        name: Слесарь водоканала
        kind: logos
        motto: Взялся чинить — чини до конца.
        tags:
          wrench: {name: разводной ключ}
          cellars: {name: знает все подвалы}
          gruff: {name: нелюдим, kind: weakness}
      bureau:
  nina:
    name: Нина Кац
    player: true
    hurt: {vera: 1}
    dynamite: [sneak_around]
    themes:
      ariadne:
        name: Нить Ариадны
        kind: mythos
        motto: Кто держит другой конец?
        tags:
          thread: {name: нить ведёт к выходу}
          knots: {name: живые узлы}
          tangled: {name: не умеет отпускать, kind: weakness}
      courier:
        name: Ночной курьер
        kind: logos
        motto: Посылка дойдёт, что бы ни случилось.
        tags:
          yards: {name: проходные дворы}
          plain_face: {name: незапоминающееся лицо}
          sleepless: {name: вечный недосып, kind: weakness}
      moped:
        name: Дедов мопед
        kind: extra
        motto: Его я не продам.
        tags:
          nimble: {name: пролезет везде}
          stalls: {name: глохнет некстати, kind: weakness}
      bureau:
  collector:
    name: Взыскатель
